--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: bucket_sizes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bucket_sizes (
    chart text NOT NULL COLLATE pg_catalog."C",
    bucket bigint NOT NULL,
    players bigint NOT NULL
);


--
-- Name: daily_seeds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.daily_seeds (
    day bigint NOT NULL,
    seed bytea NOT NULL
);


--
-- Name: games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.games (
    id text NOT NULL COLLATE pg_catalog."C",
    mode text NOT NULL COLLATE pg_catalog."C",
    finished_at bigint NOT NULL,
    day bigint NOT NULL,
    rated bigint NOT NULL
);


--
-- Name: meetings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.meetings (
    key_hash text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    room text NOT NULL COLLATE pg_catalog."C",
    claimed_at bigint NOT NULL
);


--
-- Name: nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nodes (
    name text NOT NULL COLLATE pg_catalog."C",
    instance text NOT NULL COLLATE pg_catalog."C",
    seen_at bigint NOT NULL,
    rooms text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: notices; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.notices (
    id text NOT NULL COLLATE pg_catalog."C",
    player_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    posted_at bigint NOT NULL
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    folded_name text NOT NULL COLLATE pg_catalog."C",
    password_hash text COLLATE pg_catalog."C",
    bot bigint NOT NULL,
    banned bigint NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    rated_games bigint NOT NULL,
    rated_wins bigint NOT NULL,
    rated_at bigint,
    played_at bigint,
    created_at bigint NOT NULL
);


--
-- Name: replays; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.replays (
    game_id text NOT NULL COLLATE pg_catalog."C",
    finished_at bigint NOT NULL,
    gzip bytea NOT NULL
);


--
-- Name: results; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.results (
    game_id text NOT NULL COLLATE pg_catalog."C",
    seat bigint NOT NULL,
    player_id text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    bot bigint NOT NULL,
    place bigint NOT NULL,
    score bigint NOT NULL,
    lines bigint NOT NULL,
    ms bigint NOT NULL,
    ranked bigint NOT NULL,
    personal_best bigint NOT NULL,
    rating_before bigint,
    rating_after bigint,
    finished_at bigint NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    token_hash text NOT NULL COLLATE pg_catalog."C",
    player_id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    player_id text NOT NULL COLLATE pg_catalog."C",
    chart text NOT NULL COLLATE pg_catalog."C",
    sort_key bigint NOT NULL,
    bucket bigint NOT NULL,
    achieved_at bigint NOT NULL,
    game_id text COLLATE pg_catalog."C"
);


--
-- Name: tickets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tickets (
    player_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    rating bigint NOT NULL,
    entered_at bigint NOT NULL,
    room text COLLATE pg_catalog."C"
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public._sqlx_migrations VALUES (1, 'players and games', '2026-12-29 01:55:33.162289+00', true, '\x0c239f7bcc6766db717e75859ced3e1abbc01862c5740902809ea15c83d2fe94eb75e8be00ef5793dedebd9893c3ebc1', 23475371);
INSERT INTO public._sqlx_migrations VALUES (2, 'nodes', '2026-12-29 01:55:33.186801+00', true, '\x55c36122315ebdd3afd4b76fb2eeb20f67e81fa4b3231a5b714127b453bdb4e53b7ca5ef2f565bc594c83fdf9a76328f', 6570756);


--
-- Data for Name: bucket_sizes; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.bucket_sizes VALUES ('all/sprint', 361, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/sprint', 361, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/sprint', 361, 1);
INSERT INTO public.bucket_sizes VALUES ('all/marathon', -230, 1);
INSERT INTO public.bucket_sizes VALUES ('all/marathon', -168, 0);
INSERT INTO public.bucket_sizes VALUES ('day/020816/marathon', -230, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/marathon', -168, 0);
INSERT INTO public.bucket_sizes VALUES ('week/020815/marathon', -230, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/marathon', -168, 0);
INSERT INTO public.bucket_sizes VALUES ('all/daily', -197, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/daily', -197, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/daily', -197, 1);
INSERT INTO public.bucket_sizes VALUES ('all/ultra', -199, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/ultra', -199, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/ultra', -199, 1);
INSERT INTO public.bucket_sizes VALUES ('all/daily', -142, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/daily', -142, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/daily', -142, 1);
INSERT INTO public.bucket_sizes VALUES ('ladder', 230, 1);
INSERT INTO public.bucket_sizes VALUES ('ladder', 235, 1);
INSERT INTO public.bucket_sizes VALUES ('all/marathon', -277, 0);
INSERT INTO public.bucket_sizes VALUES ('day/020816/marathon', -277, 0);
INSERT INTO public.bucket_sizes VALUES ('week/020815/marathon', -277, 0);
INSERT INTO public.bucket_sizes VALUES ('all/marathon', -241, 0);
INSERT INTO public.bucket_sizes VALUES ('all/marathon', -209, 1);
INSERT INTO public.bucket_sizes VALUES ('day/020816/marathon', -241, 0);
INSERT INTO public.bucket_sizes VALUES ('day/020816/marathon', -209, 1);
INSERT INTO public.bucket_sizes VALUES ('week/020815/marathon', -241, 0);
INSERT INTO public.bucket_sizes VALUES ('week/020815/marathon', -209, 1);


--
-- Data for Name: daily_seeds; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.daily_seeds VALUES (20816, '\x9e7dd7cdd0dbe8046ebacb79a53dc0b5f568efd52049e7d3f1ff8f0e55365812');


--
-- Data for Name: games; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.games VALUES ('yxzgcgx6w7gca6pd', 'marathon', 1798509343320, 20816, 0);
INSERT INTO public.games VALUES ('w4y658w5v8wrv7rw', 'marathon', 1798509344491, 20816, 0);
INSERT INTO public.games VALUES ('sjehp7snytzi2qo0', 'marathon', 1798509365291, 20816, 0);
INSERT INTO public.games VALUES ('yn4hrsqg5qrtgn74', 'sprint', 1798509379531, 20816, 0);
INSERT INTO public.games VALUES ('9u7o13kuwsg6kt1g', 'marathon', 1798509384526, 20816, 0);
INSERT INTO public.games VALUES ('ari17pl89djkvssa', 'dig', 1798509388232, 20816, 0);
INSERT INTO public.games VALUES ('1rhhe2b7kd4yxu60', 'marathon', 1798509391132, 20816, 0);
INSERT INTO public.games VALUES ('v1odfloq8gl7ib30', 'marathon', 1798509394554, 20816, 0);
INSERT INTO public.games VALUES ('1woybu210p4k625a', 'daily', 1798509402857, 20816, 0);
INSERT INTO public.games VALUES ('vm9ssapmdnhbb6w0', 'ultra', 1798509406143, 20816, 0);
INSERT INTO public.games VALUES ('47dzucq5j0jxbiyf', 'daily', 1798509416061, 20816, 0);
INSERT INTO public.games VALUES ('wkls8b7cjm0pvo3u', 'versus', 1798509463687, 20816, 1);
INSERT INTO public.games VALUES ('7xckj0xc2fjo16al', 'versus', 1798509474352, 20816, 0);


--
-- Data for Name: meetings; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: notices; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.notices VALUES ('ljcc6jzwjv2eyeb0', 'zd1gwcblpfmo6jeg', 'changed', 1798509416627);
INSERT INTO public.notices VALUES ('1gygkmaoogv3mkk7', 'sz2p8ourwu2nml8m', 'signed_out', 1798509474448);
INSERT INTO public.notices VALUES ('x2ie4mj84l7m9ewz', 'x9bj58hd2wm0weo8', 'banned', 1798509474533);


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.players VALUES ('eswwygcpiazwzpuk', 'Script', 'script', NULL, 1, 0, 1500, 350, 0.06, 0, 0, NULL, 1798509343320, 1798509333585);
INSERT INTO public.players VALUES ('jeh620v841nmqmp1', 'Sprinter', 'sprinter', NULL, 0, 0, 1500, 350, 0.06, 0, 0, NULL, 1798509388232, 1798509333531);
INSERT INTO public.players VALUES ('r8ee95nuupqi9uzr', 'Zoë', 'zoë', NULL, 0, 0, 1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 0, 1798509463687, 1798509474352, 1798509333523);
INSERT INTO public.players VALUES ('zd1gwcblpfmo6jeg', '김하늘', '김하늘', '$argon2id$v=19$m=19456,t=2,p=1$ZT3pwD1nUZIw3HVjD3mukA$/yJJ0xIUbYVH2ZxD6HKl3y5aMvUJ82fVhXXl13vI0v8', 0, 0, 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 1, 1798509463687, 1798509474352, 1798509333495);
INSERT INTO public.players VALUES ('x9bj58hd2wm0weo8', 'Rude', 'rude', NULL, 0, 1, 1500, 350, 0.06, 0, 0, NULL, 1798509384526, 1798509333531);


--
-- Data for Name: replays; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.replays VALUES ('yxzgcgx6w7gca6pd', 1798509343320, '\x1f8b08000000000000ff6d54db6eab3a10fd173ffb48d8dcfb07ad2af5217dca56841ce38055c0c886647757f9f7b3c634698ecec620db739f35337cb193f3a35ad8130b8bd21f27b3b6ff78330fea937176363e5837b127c1996d21f3f9fb4fa7bbdfc5a5ecb42ae61632a36b0d38a3f26ae921cbd9c94e36f4a66dc8ac28eb2a4fea344b3923abb0c89e7e7db1498da4b6d3dece0b948e0ec28b5f4d14d326fa0cda799cb2b2e06cb09309913a622bca24b91e38f3eb40d42fd61bdbf530912508db067b1ca02871f16a6add68ff180f7747d5c1d7eccdd99a0bf472ce7a37b437cf5defc23d0cef16b5c4ec59f0a19987354037ccea329143757467d39cacf951d76e584730a7751810b0bb34963d9dd410cc15b6bd3adbe5b359297f91c48797754a5b21cab22e7856ca52d63ccd7351975c163249322eaaba284b2ed2ac4c735ea755257991895cf24cd60046565254901279ca85c8d29a97495e8359645ce640406479c9ab34055a83399b21c275b29e32059a838a0720b1cec4b9e19c5caf9483fe20626ba8217058acfe003725604d300b49e637c9c6add4488fc80030775a9ad6bb687c36bef1eeb23976d1d40d9f5ef9f62e77f37b9797d421136117e30ab39dc21df65e3ddc107f47b54eeeedf3c5f460948f79a3b72c2af40bb0007780cf737c5592009d117dbbd58603799ee1c33a6cdec0c836492e882b0a621f10cb1163d32cae893b02d666020a7942fd301edd7604fd64f4123dffd8a83657e4e35ba079b4069c490ca08f2634b1785b96f0aa96456d18fd2d39d8e668909fa436d27fd249488217ff4f2256e73bf66f45b226798a95c5951f1e5242aba0bd9d1a1edb2727e2acd6a0e2246eb5a1ff09d59006e44a13b64eedf63b98add1a4c7def7bbb797e7d7e7b797f7fdebee7df7f6fcf2ba7fdbbfefb03fef5f5f40897f0b74cba6d963bead5633c591505775b022851ce8e9a588bbf7bd48f5f7912ef27ea65ba6b57e201049c457422d1ed2dbf5f6327e9b852c41731a043191e7e37d10386b6d6768b88a1ae5ae92bcb81eb0fe056ebe33db73050000');
INSERT INTO public.replays VALUES ('w4y658w5v8wrv7rw', 1798509344491, '\x1f8b08000000000000ff6d544d6edb3c10bd0bd7fc009112f5931b2408e045b24a6108b4445b442451a0241bf902035d775fa057e9955af40e7d43598e8b56944072e6cd0ce77146ef6cef7ca72776c7c64957af7b33d7ff7933b4fa8d7176347eb4ae677782335b03734ade52959fd4313ff963e64fc074ae36d074daeba90196b3bdededd898ba24b7222b721515719270465ee191dd7d7a67bdeec8ecc7f7cfbfbe7efbf9e51bec760ef8bd6e4713a0950971c7ca79acd24472d6dade8c41da61caf23c3e6f39f3734bd277d6187b68e0238970743bda5d0b43898dd77ded3afbbff108b9d307041bbc395a73829de2ac712db29bfc8cc887c68dd3baf16ed25360808d7e2c87761e613b0efad45340bd734753eeadf930af5c3b7750f673dbe2c0ee54da4b5267f8f6fa68a7b772260e44141e9e15314da9c8b222e549263359f0582951645ca6328a122ef222cd322ee2248b152fe23c973c4d84923c91459672994b91032554cc8548e28267912aa04c132e15181089ca781ec760ab3547d306baf6d653a660b3d5610126e681342bcfd1f94c3954af24ac0d15051693ad5ea18d8958339a89906a45966ea662ba650684b9fd54d6de05e783f1a577a725b00bae567e1aedeb2b6e8d7bc54b2a919eb80be71a07db8f57da1b7db3c3f90f74d7d1b57cde59d51aed43dea82d8b1bfa045ac03bc8e70a5f1e4560a743ed2e77c3c13c4ff0616c976850240b920bd28a94d45b9c6587d6292757861907ae4c0f165444f5d0eddcb2847c6faa2944fef0912fa128c60550de7a03cf0403e99d19cb70794b9688aaa7492f1cfd2b39f8e628908fa416d11fe94484e0e9df4984dbb99cfd6248de248f319230d4f62625940acadbe9f6b67c1409073d8f3a74e27237f44fa13ba406395387cd7dbdfc12066b2ab2632f0ff7cf9ba7c787a7e797c7cdfdf3fdc3e6e5f1e9e5f17ef3f4fc0015d69bf0bb40b52c960dfadb567aa073445455077891226ee969441666ef7d23d4ba0c3b5955cbbe11e2aa6844f207485c408d8857f8457ed9c0cf8d585ea58057379e820df4e1c5225ed7ebcbf8da5a6873ce0c72ea2991ddb5af38abedc150afa68594328da4386f317e03fc2bfddac6050000');
INSERT INTO public.replays VALUES ('sjehp7snytzi2qo0', 1798509365291, '\x1f8b08000000000000ff8555db8e9b3010fd173fbb123617c3fe41a24879489e5245c80127b80b981ac86a77952fea67f4c73a632e21bbdb16827c3b3367e678ecbc93b3b195ecc813693b993d9f559f7fb3aa29e52ba1e4aa6cab4d4d9e18253a47cc0f5534a2ad5fbb37cd7f1a0f3095c915ac54d2caae002c25675debb650798a6e9948e2d04bfc28a404bd8247f2f4fd9dd4b242b383f9fd0b4c4e06a06759b6caa132e528dbcc58e8f92c8c282975adc09471a08496c751246e474a6c5fe2fc3b2994be14e026f02070ddea5309b61c0656d6b9a9f49bb240789217e06bacba6af502761056614ac8adb33d905f0ad376d3c09a4e762e7fd2da366dcabe05dbb6912f3512ca93b9aaf4acd5dd3c33655fc162dd9725846c5e523de67503df565e75f79af6a800f3dc4345e263133121928806820b9e503f0c5922288fb8e70594c5492404657e20fc90267e1c731a052ce434e08988288f398b01c5429f3216f809155e98c06214501e82022c08058d7d1fd42ad555954eaeb3b69829c85c4ad70125fa065726a5bddb0d73c89e7132575812d0e974f60cab3e0aab5ad521329c90a9e9b19496ca8060e6dca5b935ce79a36c6acdcb406c9cab499f42da7cc64dbc339e6395d4a89d8bab6d74ddceb217723182f82fb8d7de5c41ef242b95b42e6f282f0d3bf41d6401dd417c1ac2177b1ea85341e50e7b4341791ac007ef7160838560405286ab2cc2e523c4728283937626752d049ca91a54083dac87ea64862ecc9f55d639e6bb8f78a0428e11902ebd81ce0803d12bd5a66ef3862c8155769d1c34fa2a39f04da140ee490d530fe97888a0d1e724dcee8cb18f86e88d531fdec0bde1719112940a94b791e5b27c429c6c64df4a771287bdc11b05f7100fc80d4f585fe7c385d06895a11dd96dd7fbd5e670d8af37bbd576b3da1fb6ebdd7a7bd8ed372b9c5cedb69bf5767758ed775bc0ad5db35f1fb687f56abfd9b9db042a69f05ac0d9d7996c30460f2bee020c9cf9253e050b5d6bc7a7606c1a178c672366eccc98e03e2e4647b648fc648667d907affe3c030c1fbc3d789ffddd03cafe839fa26463ebdf33986c17461f0816097fe11e460f5c5f64f630b5d4ec938e1f09960bffa2bd0f1ddbe73d794ce90b813f9940ff2f3f56103a5d704ce07f8782f2a9b166e6db8d925c5f14de9882c78908221edf8ef0fe0129eb0f994a070000');
INSERT INTO public.replays VALUES ('yn4hrsqg5qrtgn74', 1798509379531, '\x1f8b08000000000000ff8d56db8ea33810fd173fb31226a473f90310120ff0c428420e38c16a82190369f5b6f2ef5b656e26b09a094d07c33955754e95237ec84daa076bc999342dcb3e6fbccbff51bc2ed937b1c893ab46c88a9ca945440e98efca2d54f3fbbeffadda7b757001f390394776ad44d5c2fa262ad1143c4f31283d9c8e7bfbb43b9c2c8231211e39fffa21157b2029d224ae80769500bfb1b2e11a99719db4c9a482ab133d7d58a4141507ba6b4352fc764ef4f0ba58447525deff210517f7a2ed114fd1886b095c07168a55b97c887f21d3995cd91df2d58a3f05ff02dede22852c415dab3a487e2f64d38e0b255bd66a0748a39ab42ebb06b84dcdbe2a4cc8aef2c9d39be0333d9365f7808755579650b2fc4ac5a0eb05b1157b8af63bedd0056aeb0f0828f993975ac14d284c0eca4b86177d94ae86fc1580147961ccec13b139c726c1452bb24f60ef50286f780bd774ff1a90a9ecb0b966a52040deda3457b2467acd55aae4579f55ea5063bd0553f9841bf34e7807bb56a1161bb335b5a89ac98682192be8dc1dbdb7a78efe90ace44c69d1d06e018efdb22db0c4dac1b987f3a8ad79c034f55e590e9c2e9c705cfa6cf0c0ed9116c5a7f4031f5fa0962b8c72daca547f43c11987d93cef6deccfe32afb4bb87fe359ab33cf318e7d2acc310052331af88c3030fdc19b5477ae57095959dbb2dea32d7110db722c7716d5df5ac8b111617dac45e8ee0cb50f448ce6583b385c7dec2f86246ae3b84956eace8d1b07eed5ac6b98de18c366c33d8e3dc4517be1c47755de6fd25af00c79240a7d2f8903f88bbcd04fa230f6021f2ee1861f06919fc41eaefc3808a3c48bfd2008bdc48fe230f282d84fbc10fe470942f412c2053a0204f0c3384a020f0240a4240602c4893c1fa1fa570126b0afa6803d2c3256a3361b27f50e95397457e2a7a047fdad864f41dd715d50271b30fb1953509a65262433f913675ceeb211004483b64aa2e60aa6879a3fb1978127da889fb1539d6fca9c45e103c979af7fccb75b6a366a9aa9d92ac5663065b8b1045043c568b6f326cc602fad5d2a58fae6641b660f264c966e18b299cbacf4ad772b0716126172c6e2e83868ff67fd82fb5e0e5d46fd43f3b62b5bde32d44f6a37fbbcd5d68d629439e00b0fdfb518fe1dc602b6b6c6ba77bb194597a8d51eb20d1dee2c73650a9d8a5fedb40d7b570ece6cd3b7f5ec9863fe179ddce8ff960fe6ec1b43fd1ef24df8d2edad3959a826d6f89ee0ec0ff0cac3e1d7b4c29fd0f17d0d00b9b8737ceb708eeec7cea5ae7b7c5de0f80f5dd45236240a0000');
INSERT INTO public.replays VALUES ('9u7o13kuwsg6kt1g', 1798509384526, '\x1f8b08000000000000ff7d56edaea23c10be97feee9bd096cf7307181293577fb93921b5542122250534bb27defbce1445583d47344ca733cfcc3c3305bfc8c1d8b3ecc907e97aa94e073d14ff59ddd6f237a1e4a26d5799867c304aaa026c9221324c9c866b770c4f3d3b82cdd9141a76ced2cabe045b4a0e555375a52e7284655112075e22629f12440544f2f1eb8b34f28c6eff0fe04dc9de80e941d69d76564abb909d3216a430e6212575d56870e51c42c2dd8f12cfbb7d5262871af55fa4d4d5b10418df83c4abaedad7e0cb616165539873f5475b08b89798746bf5a5d257f00b28294d0db5f57680e0c7d274fd63614d2f7b573fe96c97b7f5d0816fd7ca6b8301e5de5c747ea8f4d35d997a38c36633d435a46cae7975afeb06d8565eaafe773e2003cc731f1a25026f218ba224a47ec4239e5011042c89280fb9e7f994c549184594093f1201052a634e439f059cfa3c8942ca63ce62b06281a08cf922a1911724b019fa9407c000f38388c642005bb5bee8dad175a82c560a34d7d209c0c4d0e2ce9d69e6dd6e58833aa1b2d0381220f4953ac1ae406275a77bb40c1e96b9197094e6cc0061e6d0e785350ebcd536b7e63a06360eeac14f296d31d93de24ef61ca7a441ee5c5e5d5b35dd447b29672bc8ff88bdf6a609fa22aad6d2baba61bc2ae8d02fa0057807f26900bfd8f3809d334ceed81b0acc531f7e707d8ed160c31f2d29c35d16e2f627e4b2878393f72677774858e90658083c9c87f3de8c22e80f5af52ef213231e43618cbb413e47039ed10c483feb2e77cd1bab84a8b2efe5c8d1bbe2009bc2803c8b1a558b723cb4a0e16b11ae3bf7dcef8e88c6a980cb7757f0392b094605c6dbc87a3e3e012a5b3974d29dc4b137f844c11ee201b9e1091b9a627c20b49556e847b69bf56a976659bad982b0dea6ab5db659efd2ed66958126cd761bd06d32d85a839caeb2d576b7dea469b6dea0b4cd76ab4dba460bf049d7db5db60230d870ea5db6750f1c18b63170098f874ac916cbf070288f900467a2c64fc922e5046b4b16de2594d924e34a2c565ccd96a3e6a12893245677e4a5d9733d337f0708d19e29b109ebadf3c2759ec6e4b004ff27f462f958385ff544128fc09e5a2009a5d4fb3ade15f826fd72ea01fb29a91fc28845a2ffa2cc1d7f625f2cd99f27c8d444a35826f5ec907ad322f5d2faa7c3a23af15de513f0eb949451e02f49593af2ef1cbf6bd1eb543ccb7e03bc28ff87c0af2d112fbc800eac9c307e196a087dbc86781cc11f0b0d27b8c163bb9f5e429414d551e38b8dfb49128449e889db275c7f01b1c9ed7df2080000');
INSERT INTO public.replays VALUES ('ari17pl89djkvssa', 1798509388232, '\x1f8b08000000000000ff6d53598ee23010bd8bbf3d52563ae106dd42e283fea285229338c4831347b603ea41dc7d5e396cb3241897e3aa7af56ab9b0d6d85e78b664ce8bfad8caa9f961e5a8c537e3ec24ad536660cb9833d540475815bf8dba289b9fc79373023abd69246e1a75c0a15583729d6c2af218bf95451e95695170460ee18c2dbf2e6c103d596c46ab062f2dccf606eaadd04e06cd5a0644571b0b292b33ceb41a24ac53e061cbf322bdee38b393a6af17d64975e8e0238b10b4726aaf6198e060c5d0985efd02cc92ed05c5385a7952f24c6e38eb8c062f6f27201f3ae3fcfd608d173e7067ceba6ad49383ad1bc5792040b1372759b54a3ecd6ba3a71e97c3a4350236e74add485de1db8a93f2dfd5442988a3f080809627a90383565902076d2d4898bd4c23f007285976259ff591741b49e581e0557da4ac1051e9a4871ce7d79b6665262aeb6ba420605a5f35d68c643e4a5b59739e514d70758fb713b679e8dd711ffa09956c202e11a1b9510dee91864ebc9c50b703e53e7a94f3c26a2d850da4516b858c7d451c29e129568e5584d4f468a539573cc1cab0f0ee66345c64b3268fe9365ed0f50eb1ecd1c4953755d811702d0764218fa83efddecc22beb7b2f601f9e9a398a108e3a650bd7a439e490d49efa5ab42e566964015de8b3947ff2307df3ce1d993d4fce90f3a1169f0c5bf2442756eb1df0cc95bc253bc5978f3dd0ba538a2763342874ec1546243d1a8350a0ab43203cd5749851bc5e4449895dbf0d1c05359a9fbae3404d3d0cc433b2a59d3acb18ff7cfd57abb59bd7fae3f36dbd516e7f566b3fedcaede3fd06040ac3054a4fa453116886fde89f002720c39e26f3cc77fb9a34e42afcd201da655d562241611f524a267499cd4b5a6a78bb3b0dbf074715adf8f24d7cfbb2e8e6f06c9df3fc61f539362fe25000742d93f4626709034836956168b455c22a53bbcbf01765571db2c050000');
INSERT INTO public.replays VALUES ('1rhhe2b7kd4yxu60', 1798509391132, '\x1f8b08000000000000ff6d545daeda3c10dd8b9ffd49b1e3fcdd1d80907880272a1419c710eb2671e424dceff60aa9cf7dafd4ad744badba87ce3810420b01e29f336766ce8cfd418ed6d5b2272fa4eba57a3deaa1f8cfe9b692ef8492b3769db10d796194980230cc95a5e687e4b510efff0f710098da161a766ae9645f029692a3694c57ea22475a9664691464610614c80a8ce4e5d30769648d663f7f7cf9fdedfbafafdfc1ee60017f9455a73d5469efb753d6c1888b28a5a4328d067b16805f788b300ac3cb9e123754b8fe414a6d4e25d008409c4d670e15dac2c4c9a6b0b5f9ac1d783dc813f86b9d3e1bfd06761125a5ad20c1de0de0fc54daaebf4d9ced65ef45209debf2b61a3ab0ed5af9d6a04379b0679d1f8dbe9b2b5b0d356c36435541c8f62d37d7bc2ec0ede4d9f4eff98032b0c07f689285f88a5992643115094f7846c32862594279cc8340509666719250168a248c6816a629a7b16011a78267494c79ca590a281685943111663409a20c36634179040a301125340d4350abd2675d79b98ec661a6207325fd0094185adc9994be5c3007f58a8b85c6be80416fd42bec8628acee748fc8e886cced80fd34570604b3c73e2f9cf5e4ad76b9b36fa363eba96efa94d21513eee677c273ec9206b5f37175ad69ba49f652ce6610ff096b1d4c1df44154a5a5f379437b19a8d02790057407f16904bf3408409d1ada77ac0d05e5a9801f3cfbd11b6c88114919eeb218b7f710cb014e4fdedbdcbf2160a51b50210ab01fea831d87b07ed4aaf79eef1ce9e80a7d5c01f99c0d744618885eeb2ef7c51bb304afb2efe5a8d1b3e4809b4283dc931a971ed2091041e37f93f0d5b9c67e3544364e4378847fa2fd2c256815686f2bab79fb44b8d8caa193fe248eb5c16b056b8807e482276c688af156688d566847d6dbcd62b75cadd6dbc56eb35cee56ebcd62bbdb2cd6dbe56abd586d96bbed6ab3dd2d17ebc57ab5db2e379bdd7ab95a6cfd35022d34d29570e88d922d061760ab9d809ab3b0c24fc9847f3b5732aeae439c84d3d86fdd6725634a5d6db99a4c4a209fdb8c84ea91453d00262f4079a7b9199570bc9fc4f010cb7c55fded7c960c57cf50cf02e2cfd5f897fdaec15c9a479c87a93be3cde2f665a0beffe70f5f426f570b8f191c760df56bb068d3bd4249614edadf5522e08988834c5cf6f0fc01006453a0ca060000');
INSERT INTO public.replays VALUES ('v1odfloq8gl7ib30', 1798509394554, '\x1f8b08000000000000ff6d544b8ea33010bd8bd71e09db984fdf2051a42cd2ab8c22e48009561bcc1848ab27ca89e61873b1a932f910f54088edaa57bfe7b22fa476be55237923c3a8ca8f5a4fd50faf7babbe082567ed07e33af2c628311560cecc55b575bfb2934dcd514480695da541d32aafc606b094d4a63343a3ab02ddb234cf64948b3ca604bd8247f2f6f3423ad5a2d9defdfd03264707d05ad9410754a943c8a1741e6732e59458d369304d20220c3c8932713d50e2278be20b69b43935e0258e206f3398a305530e0bafbacab5e6b7f610efa84e10aef7fa6cf427d8494a1a67a1b4d14f10fbd4b861bc2fbc1bd518ca27831f8ade4e03d80ebdfaec30a03abab32e6aa39fe6a5b3530bca6eb21632769f85b9957505df5e9dcdf8554c48008bc243d35ce090b034cd131aa73ce5391552b23ca53ce151145396e5499a5226e254489a8b2ce3348999e434e6799a509e7196018a4941198b454ed348e6a04c62ca2530c06299d24c0860cbeab3b681aeda78ac1458b62a4c8089a947cd8d68165daf5843f981c24a6347c06434e507680512ab073d2252de91859bb09396cc0061ae1e8bcabbe0bcd7bef0ee730eec82ab3b3f8df2d503778ffbc0736c920eb90b790dbde98607ed8d5aac20ff13ee75f468a00b29ad563ed40ddd6560877e022dc03b904f257c5914013b2d34eebc371498a7317cf01ee668a088672465a86509aa0f90cb11ce4d31ba228c9070a93b604146d80fedd1cd5390d7ba1c43e4a78f6c0e85316e8062e90d78461890deeaa1089b37570951d538aa99a3ff1507be2934c8b3a859f4524e84089a7c2f22ecce2df79b217ae354c01b87571e162541ab407b3b6597ed2351d8ab6950e124ce7b83170aee211e902b9eb0a9abe6fba037ba443bb2ddbfefd69bd5fb6abbdeed379bd57ef7bedeaeb77b10ed569bed7ebd7bdfacd688daac41b75d85eb037a67f6d3c06937a5ea31ab087bec043e39e3169f86c9307adfdc241e9fe502e665593e7537d152f058374cdca10d63df8cee9a57874b6f8bc00d8b5fe3367845bcfa7ce05fec78f92dbbf20505e3fd27c06bf8871f7bca09bd9f6b2613b8083470d821718f434d49654e1a2f8a98f19c275270763dc0fb0f3e84926c41060000');
INSERT INTO public.replays VALUES ('1woybu210p4k625a', 1798509402857, '\x1f8b08000000000000ff6d545d8eda3010be8b9f5d290e0965f7068b56da87e589158a4ce2100b278eec04b445487dee7ba5bd4aafd4aa77e8374e80d09624b23d9ef966bef9e1c44aeb6ad9b147e63b99ef4bd5179f9c6a8d7c679c1d94f3da36ec5170a60be888a37ddff6b188da643f8f53099dda160a3785d4864c4add685fa922234cf1f96191460f491473469080638f6f27d6c89a6c7efef8fafbfbc7af6f1fb0db5ae897d278155473159cfadc3ada89c59c33a31b05fb043eb12ce65174de70e67a43d213ab94de5500492204aebdde1a58c63838d914b6d65f9483cfaddcc15bebd441ab23ec52ce2a6bc0ad733d5cef2aebbbcbc1d94e76813ff3ce67ade93d6c7d2b8f0d39945b7b5059a9d5cd3cb7a6af71d9f4c620607bccf4c8ea0c6c270fba7bcf7a4a8288c20f048c3a28131894da9173f0369236034adfc27f0325c7ce8499ef49b75054226c3a9def613d23a2caab0e7b919e47cdccf654da69a42060cb2e2b9c6dc9bc552e73f63878b501ea126f255d71d5bbf8bdeac754b386b844e4cdb7baf1d73454727242dd7694fbe85acf13cb8d922e9046b13532f61671a484cff0a5f8162135359a69c8158ff125f8f06c066fb848064d2ee856cce97a8358b668e4acb359581170ae1a64218da83ef5d60e5bc84b9577c1f30d6331b8221fa3423645439e490d49af95cf42e50696f02abb4e0e39fa1f3960f39827375283e88e4e441a7cfe2f89509d31f6d190d0623ec3938427dd4c288988dacd4a336990cf081cd256f65e86d118878d669caa48cd76a69eef9b6298d256ab9c468b2d57ebe7d797a7e797a7d5eb728d774587e5fa6905f1f275f5f40ce1cb1a6b1864b4cd005061f0742e5b0a28a2f6da012c16b1a15f25d2b03ae7aa51e4dcf45089597e13d3c56c348cefe4f7f6951093fd15818cf2bfe0c4e43805bd878b6f08c083d5fd66f2327ec9752af077a540be21c6d741e4acd03b45931dc7b3b91068b9f4bcc1f30749f6302686050000');
INSERT INTO public.replays VALUES ('vm9ssapmdnhbb6w0', 1798509406143, '\x1f8b08000000000000ff75545b8ee23010bc8bbfb3521e0498b90108890ff8628522c77188354e1cd90e681671a23dc65e6cab9dc08066372189ddeeae7275bbb9b2dad8967bf6ce9ce7e2a39643f5c3ca5ef34f16b1b3b44e998ebd271153157cceed9b73bc6fabae29cbf925864f6b2a8995417bcb31ad55a75c23ab823093c5db328fdf66f13c62040938f6fef3ca3ade52ccc1fcf98d90d2c0b5e6dac9e02564e073c2581aa5f338625a7512a139e8f059e6c9e2768c981d3459afac91ead4006406d7b372aad4884c31b1bcab4cab7e490bba929fc0d65b7956f232a235464396b703a84f8d71fe3eb1c6731fa433675dd1ebc121d6f5fcd211212fcd5916b5925fe1c2e8a1c56237688d0d9b4ba1265537605b7e56feb318487f12870b02b43c4b1d14d4ca1239746b4e831165e8c1dfc1c9b21b618a0ff2ad24550703afc407a233122a9df41827f96df22ccc40557dde290498da1795353d85f7d216d65c465613a0eefb6db8ad1e7e77de877f4a35eb484b4c6cae579d7ba4a1e14f33d4ed44b98f1ff5bc32a125b741348aad90b19f71849444199e1ccf32a4a6c5391a7315a5786678701f47362ccc46cf28a1d5644ecb47eca5c4192ebc29c2171b16b24316f298ead396661cc25e4be103f317c672a4228ec9a17846439ec90d496fa52b42e5469560e5def33147ff1207ec288d665fa246d38b9c983ca2f97711a13ad3dea740424ba30cf72cdcf9f1495212d371335c3f1d9005360e6bcf07c7436b4ccd46ed4d55a4c376a3333f74d5d8a0bd92825a8badb7fbd561b7d9af769bed61bd3b6cf6ebd57685ef76bddf6e56fbc36ebdc37bbddd8446c6b119011a349e12bca70d51ff9a13c0d224d57435491cbe76ba9ac91e8699785e6b92640a499fecafb3c970b7340f96e425241342fc8ff61be62b60760784f9f597dd8d19bd59744f799ea06c1239e848f8a31f2356a993a4064ff305fe19e374793be2fe0b7c28031e87050000');
INSERT INTO public.replays VALUES ('47dzucq5j0jxbiyf', 1798509416061, '\x1f8b08000000000000ff6d535d8e9b3010be8b9f5d090748b27b83442bf561f39455840c98e05d83a96d92ee4639518fd18bf51b93bfaac518c6f6cc7cf3cd784eacb1ae93813d331f64f5d1a8b1fee6d460e427e3eca09cd7b667cf82335d43275bd45f63f5237f4fde7f96fab3814e676b85935a6a43268deeb56f555d904fb1785ae6c95326e69c914bb863cf6f27d6cb8e6cb6f6f72f989416aa8d345e45ad4a453c5f5907295d249c19dd2b5842eaf09b2f93e4bce3cc8d86764fac557adfc247068583f6ba34309c61e1645fdb4e7f2907b452ee01363875d0ea08bb9cb3d61ab00a6e04f2beb53e5c17ce06192273e69d2f06337ad8fa411e7b0294a53da8a2d1ea6e5e59337638ec476310b03d16fa42ea0cdf4e1e74f82c46a22f92f880805107652283463b02076d234998bc8c03f07b283976269fd507e9d68a8a0321e8ea03d62911555e05c8223f5f340b3b52511f230501db84a2767620f341b9c2d9e3846aa3ab6bbcad74f54def8a7bd39f51c97ae292109a1f74ef6f6968e5c30a75db53ee935b394fac324aba481ab5d6c8d85bc291129e62e698cb989a0ed768ca159f61669818bb090d07d9a4c9059d8a391def104b892b5c045bc43f02ae548f2ce409d5a72bed2462bf515588c8771fcb098a302e0ac5a337e499d490f44ef922566e62095419829c72f43f72f0cd673cbb939ab6fea29390069fff4b2256e712fbc590bccd788a91c591ef1e288984ae9b95e6e1822c10387607397a195be3d26bd4dd5445ba6c67baf3635f4ffd396855516bb1f566fbf2fa7df5f27db5795d6ff16e68b1deae36d85ebf6e562fdbd8c0b82f93658b8ed3951c28126a5cbb879799480d3dadc8e3df39d70a711569319b1610aafb76d46a458addebf7f6a6f128ca8c5f8966c9923385007a42bd750167b5deabd85f0b912fb345fa24ce3b8c3f06e6f14efd040000');
INSERT INTO public.replays VALUES ('wkls8b7cjm0pvo3u', 1798509463687, '\x1f8b08000000000000ff9d545b8ee24614dd4b7d3b52956dc0f40e40487cc017236415a6c095b65d56d9a6356921e53bff91660f5941beb39b44d9c39c5b360637f44ccf602cd7e33eea9e736ebdb283b1b9acd913ab6a993c1f54b3ffc5aa32939f99c74eca56da14ec49784cef61f3f29c55d16e92fc9af3f264820636b9d92bec906953617ed085ae52b58f29a8984ca3119f86e3c063141346ece9d32b2b644e4e1bf3cf5f70d919981e645629679560cbf75895188b5124b8c7325d28786294e313f83c0ace5e1fe6dfbf7fffffcf2ffffdf1e5712cd1c7f2273cec8309711b6deb31db64b4feca52a58f29c284c877d295de65e48b8995c5dee4fa37659175278fc8575a75d2ea057e238fa526034ab56d90fc989aaabe4caca965ed906495ade232735055a57c2928a1dc99938a0f5a5ddd13933539368b26cb7064f312ebaeae33625b79d2f5e7b82134a3807e387fa64e2a73051cb4a5dc2830933468833425d21730b2ec4c219367b2dd2be21a835a27cf0407d5a92a551344a37367199b8634727b509cdf1cea786f4d49eea5b2b1352f6d56e3425d8e9b4abbefed2e797b7b9f482ba8144ed9aa5217558f422a6f6620ee48d0f39ed05796644a5a5734d8d600ec13f704e75e80778437e21cd0e41025b668c3c71be2c5b36db361236c2d3d41bb624cdb5b9c65878e886b13bb2f0e9ca802288c38d193ef4c3bc4fa4125b5cb7c8d11b5a928476710df4673b28373ad7355c58eb9b64a6495752d5b8c1e1587d89eef85d7a2daa541399c2cbcf17d118e9deeec9d2345f3bd004fe89ed1f6a624c1496d466624dcc69ef44991e6655349d7145da375cd8f731ea5455fa8b8531535cd652991e03fba8ad7eaca31280f35a400ef31b5b7ce32f4499d568437adfa60b107e5de09403ff202fc50d3993aaf29f6eda5536a955083b3f562be99ad96cbd57cbd9961bc5e2d678be56cb3c0c27a33a799bb4920dbd63345df6b777e5210247c44145ff819fd5221dcd7b6bfb45bbe1b269d7530b41e38db340a796b482ea9380ae1befd1fd38006ac07d69d906e67507bb0267703c7f5f5e214ee6e82a9bbe8ba4e177e807585d20aaaa76f738fedf551d1bd11f8633e8d025f4474dbfe180ac1b574f17d14fcf75110c9cd1e4548ae00dd8dec603c4c39581f44ba3b02c1fb10a5f626bde0e38f2621943615e3f39610ea15b65cac579bf96c315bad979bf97a01a991bc96f3d97af3216981e3f031f1dd9f84f1931ae0371a08c2c9b725e08f275cf0484c26df9040d0211c3e267580ed5019494fcee03bb01c48eb2d8db7540d8a193225781085be988ca3374ccdd0ee8bcd9a2e8405b842ebcfc1d97a359b6f3e7809a4623464ca774cddf4ed3b2764bb47784fa761380ef938fc21bcdf01fb9d0678a37d07f5c37ebb43fb6ee563f0e30a0101111f8d00fff6fc15373851e6760a0000');


--
-- Data for Name: results; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.results VALUES ('yxzgcgx6w7gca6pd', 0, 'eswwygcpiazwzpuk', 'Script', 1, 1, 476, 1, 6700, 0, 0, NULL, NULL, 1798509343320);
INSERT INTO public.results VALUES ('w4y658w5v8wrv7rw', 0, 'zd1gwcblpfmo6jeg', '김하늘', 0, 1, 642, 1, 7883, 1, 1, NULL, NULL, 1798509344491);
INSERT INTO public.results VALUES ('yn4hrsqg5qrtgn74', 0, 'jeh620v841nmqmp1', 'Sprinter', 0, 1, 9196, 40, 42917, 1, 1, NULL, NULL, 1798509379531);
INSERT INTO public.results VALUES ('9u7o13kuwsg6kt1g', 0, 'x9bj58hd2wm0weo8', 'Rude', 0, 1, 6826, 22, 47900, 1, 1, NULL, NULL, 1798509384526);
INSERT INTO public.results VALUES ('ari17pl89djkvssa', 0, 'jeh620v841nmqmp1', 'Sprinter', 0, 1, 494, 3, 5583, 0, 0, NULL, NULL, 1798509388232);
INSERT INTO public.results VALUES ('1rhhe2b7kd4yxu60', 0, 'zd1gwcblpfmo6jeg', '김하늘', 0, 1, 2458, 10, 43533, 1, 1, NULL, NULL, 1798509391132);
INSERT INTO public.results VALUES ('v1odfloq8gl7ib30', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 1, 1572, 6, 26083, 1, 0, NULL, NULL, 1798509394554);
INSERT INTO public.results VALUES ('1woybu210p4k625a', 0, 'zd1gwcblpfmo6jeg', '김하늘', 0, 1, 1186, 4, 8600, 1, 1, NULL, NULL, 1798509402857);
INSERT INTO public.results VALUES ('vm9ssapmdnhbb6w0', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 1, 1260, 5, 8517, 1, 1, NULL, NULL, 1798509406143);
INSERT INTO public.results VALUES ('47dzucq5j0jxbiyf', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 1, 370, 0, 6800, 1, 1, NULL, NULL, 1798509416061);
INSERT INTO public.results VALUES ('wkls8b7cjm0pvo3u', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 2, 810, 0, 32083, 0, 0, 1500, 1338, 1798509463687);
INSERT INTO public.results VALUES ('wkls8b7cjm0pvo3u', 1, 'zd1gwcblpfmo6jeg', '김하늘', 0, 1, 2704, 11, 32083, 0, 0, 1500, 1662, 1798509463687);
INSERT INTO public.results VALUES ('7xckj0xc2fjo16al', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 1, 1110, 4, 7567, 0, 0, NULL, NULL, 1798509474352);
INSERT INTO public.results VALUES ('7xckj0xc2fjo16al', 1, 'zd1gwcblpfmo6jeg', '김하늘', 0, 2, 740, 2, 7567, 0, 0, NULL, NULL, 1798509474352);
INSERT INTO public.results VALUES ('7xckj0xc2fjo16al', 2, NULL, NULL, 0, 3, 206, 0, 5783, 0, 0, NULL, NULL, 1798509474352);
INSERT INTO public.results VALUES ('sjehp7snytzi2qo0', 0, 'r8ee95nuupqi9uzr', 'Zoë', 0, 1, 3156, 12, 28667, 0, 1, NULL, NULL, 1798509365291);


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.sessions VALUES ('4b88b0366106f44b6a379198057b2baf8ca40832a68d180a2b2767a50b81ca77', 'r8ee95nuupqi9uzr', 1798509333525);
INSERT INTO public.sessions VALUES ('ab589421b8001df41a0d8b81989c0391592adc805ee046959f35b912a4c5a92b', 'x9bj58hd2wm0weo8', 1798509333533);
INSERT INTO public.sessions VALUES ('a428f3d3c199a95e632f719f56def9d9507398ee108fc3bef14fa4dd16b17343', 'jeh620v841nmqmp1', 1798509333547);
INSERT INTO public.sessions VALUES ('d5f50b109cbb9887b5ece7faeb01b3b7029ee13a178d87b36f7dd37d3c2fa891', 'eswwygcpiazwzpuk', 1798509333592);
INSERT INTO public.sessions VALUES ('7b9da3698abf04b60161fd9efd4517e5ac05e92232d9657c41972800420c45b7', 'zd1gwcblpfmo6jeg', 1798509416647);
INSERT INTO public.sessions VALUES ('d76a7e306b0198184f7306bf1d3fec32561aedb6e0696a7e09e3dd22a31b93e3', 'zd1gwcblpfmo6jeg', 1798509416972);


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.standings VALUES ('jeh620v841nmqmp1', 'all/sprint', 42917, 361, 1798509379531, 'yn4hrsqg5qrtgn74');
INSERT INTO public.standings VALUES ('jeh620v841nmqmp1', 'week/020815/sprint', 42917, 361, 1798509379531, 'yn4hrsqg5qrtgn74');
INSERT INTO public.standings VALUES ('jeh620v841nmqmp1', 'day/020816/sprint', 42917, 361, 1798509379531, 'yn4hrsqg5qrtgn74');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'all/marathon', -2458, -230, 1798509391132, '1rhhe2b7kd4yxu60');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'week/020815/marathon', -2458, -230, 1798509391132, '1rhhe2b7kd4yxu60');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'day/020816/marathon', -2458, -230, 1798509391132, '1rhhe2b7kd4yxu60');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'all/daily', -1186, -197, 1798509402857, '1woybu210p4k625a');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'week/020815/daily', -1186, -197, 1798509402857, '1woybu210p4k625a');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'day/020816/daily', -1186, -197, 1798509402857, '1woybu210p4k625a');
INSERT INTO public.standings VALUES ('zd1gwcblpfmo6jeg', 'ladder', 2434, 230, 1798509463687, NULL);
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'all/daily', -370, -142, 1798509416061, '47dzucq5j0jxbiyf');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'all/marathon', -1572, -209, 1798509394554, 'v1odfloq8gl7ib30');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'all/ultra', -1260, -199, 1798509406143, 'vm9ssapmdnhbb6w0');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'day/020816/daily', -370, -142, 1798509416061, '47dzucq5j0jxbiyf');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'day/020816/marathon', -1572, -209, 1798509394554, 'v1odfloq8gl7ib30');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'day/020816/ultra', -1260, -199, 1798509406143, 'vm9ssapmdnhbb6w0');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'week/020815/daily', -370, -142, 1798509416061, '47dzucq5j0jxbiyf');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'week/020815/marathon', -1572, -209, 1798509394554, 'v1odfloq8gl7ib30');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'week/020815/ultra', -1260, -199, 1798509406143, 'vm9ssapmdnhbb6w0');
INSERT INTO public.standings VALUES ('r8ee95nuupqi9uzr', 'ladder', 2758, 235, 1798509463687, NULL);


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: bucket_sizes bucket_sizes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bucket_sizes
    ADD CONSTRAINT bucket_sizes_pkey PRIMARY KEY (chart, bucket);


--
-- Name: daily_seeds daily_seeds_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_seeds
    ADD CONSTRAINT daily_seeds_pkey PRIMARY KEY (day);


--
-- Name: games games_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);


--
-- Name: meetings meetings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.meetings
    ADD CONSTRAINT meetings_pkey PRIMARY KEY (key_hash);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (name);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);


--
-- Name: players players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);


--
-- Name: replays replays_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (game_id);


--
-- Name: results results_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (game_id, seat);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);


--
-- Name: standings standings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player_id, chart);


--
-- Name: tickets tickets_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_id_key UNIQUE (id);


--
-- Name: tickets tickets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (player_id);


--
-- Name: claimed_names; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX claimed_names ON public.players USING btree (folded_name) WHERE (password_hash IS NOT NULL);


--
-- Name: players_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_by_name ON public.players USING btree (folded_name);


--
-- Name: replays_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX replays_by_age ON public.replays USING btree (finished_at, game_id);


--
-- Name: results_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX results_by_player ON public.results USING btree (player_id, finished_at);


--
-- Name: sessions_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_by_player ON public.sessions USING btree (player_id);


--
-- Name: standings_by_game; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_by_game ON public.standings USING btree (game_id);


--
-- Name: standings_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_in_order ON public.standings USING btree (chart, bucket, sort_key, achieved_at, player_id);


--
-- Name: unused_guests; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unused_guests ON public.players USING btree (created_at) WHERE ((password_hash IS NULL) AND (played_at IS NULL));


--
-- Name: meetings meetings_node_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.meetings
    ADD CONSTRAINT meetings_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


--
-- Name: replays replays_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- Name: results results_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;


--
-- Name: results results_player_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);


--
-- Name: sessions sessions_player_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;


--
-- Name: standings standings_game_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);


--
-- Name: standings standings_player_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);


--
-- Name: tickets tickets_node_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_node_fkey FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


